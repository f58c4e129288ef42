"""Implicit relations, from Brown cluster pairs and coreference patterns."""
