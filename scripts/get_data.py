"""Put a data set under assets/, from a local folder or from upstream, and verify it.

`spacy project assets` takes no local folder and exits with 0 on a wrong checksum, hence this.
"""

import gzip
import hashlib
import io
import json
import shutil
import tempfile
import zipfile
from fnmatch import fnmatch
from pathlib import Path
from urllib.request import urlopen

import typer

ASSETS = Path("assets")
CHECKSUMS = ASSETS / "checksums.json"
GITHUB = "https://raw.githubusercontent.com"
GUM = "https://github.com/amir-zeldes/gum/archive/refs/tags/V11.1.0.zip"
GUM_FILES = (
    "splits.md",
    "LICENSE.txt",
    "dep/*.conllu",
    "rst/gdtb/pdtb/gold/00/*",
    "coref/ontogum/conll/*",
)
NLTK = f"{GITHUB}/nltk/nltk_data/gh-pages/packages/corpora"
TED = f"{GITHUB}/MurathanKurfali/Ted-MDB-Annotations/master/English"
BROWN = "brown-rcv1.clean.tokenized-CoNLL03.txt-c3200-freq1.txt"
# File -> its address, or where a person can get it.
FILES = {
    "tedmdb": {
        name: f"{TED}/{name}"
        for name in (f"{part}/01/talk_{n}_en.txt" for part in ("ann", "raw") for n in (1927, 1971))
    },
    "lexicons": {
        "verbnet3.zip": f"{NLTK}/verbnet3.zip",
        "wordnet.zip": f"{NLTK}/wordnet.zip",
        "brown-rcv1-c3200.tsv.gz": f"http://metaoptimize.s3.amazonaws.com/brown-clusters-ACL2010/{BROWN}",
        "inquirerbasic.csv": "inquirer.sites.fas.harvard.edu, saved as CSV",
        "subjclueslen1-HLTEMNLP05.tff": "mpqa.cs.pitt.edu/lexicons/subj_lexicon",
    },
}


def download(url: str) -> bytes:
    typer.echo(f"Downloading {url}", err=True)
    try:
        with urlopen(url, timeout=60) as response:
            return response.read()
    except OSError as error:
        raise SystemExit(
            f"{url} could not be fetched ({error}). Set DISCO_DATA to a folder that holds a copy."
        ) from error


def get_gum(source: Path | None, target: Path) -> None:
    if source:
        for path in (path for pattern in GUM_FILES for path in source.glob(pattern)):
            save(target / path.relative_to(source), path.read_bytes())
        return
    with zipfile.ZipFile(io.BytesIO(download(GUM))) as archive:
        for member in archive.infolist():
            name = member.filename.partition("/")[2]
            wanted = any(fnmatch(name, pattern) for pattern in GUM_FILES)
            if wanted and not member.is_dir() and ".." not in name:
                save(target / name, archive.read(member))


def get_files(files: dict[str, str], source: Path | None, target: Path) -> None:
    for name, origin in files.items():
        if source and (source / name).is_file():
            content = (source / name).read_bytes()
        elif source or not origin.startswith("http"):
            raise SystemExit(
                f"{name} is missing. Get it from {origin}, into $DISCO_DATA/{target.name}."
            )
        else:
            content = download(origin)
            content = gzip.compress(content) if name.endswith(".gz") else content
        save(target / name, content)


def save(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def mismatches(name: str, folder: Path) -> list[str]:
    """Reddit's files are left out: users may have restored their text, and we do not read them."""
    wrong = []
    for pattern, expected in json.loads(CHECKSUMS.read_text())[name].items():
        paths = sorted(
            path.as_posix() for path in folder.glob(pattern) if "reddit" not in path.name
        )
        digest = hashlib.sha256()
        for path in paths:
            digest.update(Path(path).read_bytes().replace(b"\r\n", b"\n"))
        # Files that exist in several editions have no checksum.
        if not paths or expected not in (None, digest.hexdigest()):
            wrong.append(f"{pattern} has {len(paths)} files and checksum {digest.hexdigest()}")
    return wrong


def main(name: str, data: str = typer.Option("", envvar="DISCO_DATA")) -> None:
    """NAME is gum, tedmdb or lexicons."""
    source, target = Path(data).expanduser() / name if data else None, ASSETS / name
    if source and not source.is_dir():
        raise SystemExit(f"DISCO_DATA is {data}, but there is no folder {source}.")
    if source or mismatches(name, target):
        with tempfile.TemporaryDirectory(dir=ASSETS) as scratch:
            fresh = Path(scratch, name)
            if name == "gum":
                get_gum(source, fresh)
            else:
                get_files(FILES[name], source, fresh)
            if wrong := mismatches(name, fresh):
                raise SystemExit(f"This is not the expected edition of {name}: {'; '.join(wrong)}.")
            shutil.copytree(fresh, target, dirs_exist_ok=True)
    typer.echo(f"{target} is verified")


if __name__ == "__main__":
    typer.run(main)
