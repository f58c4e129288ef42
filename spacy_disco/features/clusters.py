"""Brown clusters as the papers use them: every pair across the arguments, or a bag of classes."""

from __future__ import annotations

from functools import partial

from spacy_disco.features.base import family
from spacy_disco.features.brown import cluster_pairs
from spacy_disco.features.strings import by_argument, crossed, string_family
from spacy_disco.features.view import View

# Hardly any argument is longer.
MOST_WORDS = 100
# Of Turian et al.'s 3,200 paths, these prefixes give 107 classes, close to the 100 in the paper.
_COARSE_BITS = 7

for _bits in (None, 4, 6, 8, 10):
    for _content_only in (False, True):
        family(f"clusters.{'content_' * _content_only}pairs{_bits or ''}")(
            partial(cluster_pairs, bits=_bits, content_only=_content_only, most=MOST_WORDS)
        )


def _coarse_classes(view: View, arg: range) -> list[str]:
    paths = view.clusters.paths[view.classes[arg.start : arg.stop]].tolist()
    return [path[:_COARSE_BITS] for path in paths if path]


@string_family("clusters.coarse")
def coarse_bag(view: View, *arguments: range) -> list[str]:
    return by_argument(*(_coarse_classes(view, arg) for arg in arguments))


@string_family("clusters.coarse_pairs")
def coarse_pairs(view: View, *arguments: range) -> list[str]:
    return crossed(*(_coarse_classes(view, arg) for arg in arguments))
