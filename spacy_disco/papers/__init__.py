"""The systems and experiments of Rutherford & Xue (2014) and of Pyatkin & Webber (2017)."""
