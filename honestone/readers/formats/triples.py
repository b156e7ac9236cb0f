"""Rows such as `ann,likes,tea`, whose second column is no end of the edge, but its kind."""

import re
from collections.abc import Sequence

from honestone.errors import InputError
from honestone.readers.formats.edge_hints import possible_header
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import sounds_like_a_column, squashed, words

MIN_NODES_PER_RELATION = 4
MIN_ROWS_OF_CODES = 20

_SHORT_HEADERS = (["s", "p", "o"], ["h", "r", "t"])
_RELATION_COLUMNS = {"predicate", "pred", "rel", "relationship", "interaction", "verb", "action"}
_VERBS = {
    *("is", "isa", "has", "knows", "likes", "loves", "hates", "follows", "owns", "uses", "buys", "bought", "wrote"),
    *("cites", "calls", "contains", "manages", "eats", "plays", "visits", "visited", "rated", "viewed", "directed"),
    *("treats", "causes", "binds", "inhibits", "activates", "regulates", "interacts", "encodes", "pp", "pd"),
}
_NOUNS = {"friend", "colleague", "spouse", "author", "director", "genre", "activation", "inhibition", "binding"}
_PREPOSITIONS = {"of", "in", "by", "to", "with", "at", "on", "for", "from", "as"}
_PHRASE = re.compile(r"[a-z][a-z_ -]*|[A-Z][A-Z_ ]*|[a-zA-Z]+")  # so neither `shop.at` nor `Toronto ON`
_ARROW_OR_RDF_NAME = re.compile(r"<?[-=]{1,2}>|--|→|(rdfs?|owl|foaf|skos|schema|dbo|dct?|wdt):\w+")


def is_header_of_triples(cells: Sequence[str]) -> bool:
    names = [squashed(cell) for cell in cells]
    has_relation_between = len(names) == 3 and names[1] in _RELATION_COLUMNS and all(map(str.isalpha, names))
    return has_relation_between or names in _SHORT_HEADERS


def is_named_as_relation(table: Table, middle: int, last: int) -> bool:
    """Whether the header says that the column `middle` is a relation, and `last` its object."""
    if table.names is None:
        return False
    may_hold_objects = sounds_like_a_column(table.names[last]) or not table.is_numeric(last)
    is_short = list(map(squashed, table.names)) in _SHORT_HEADERS
    return is_short or (squashed(table.names[middle]) in _RELATION_COLUMNS and may_hold_objects)


def refuse_triples(table: Table, first: int, middle: int, last: int) -> None:
    """Go by the values. They are weaker evidence than names, so the ends are asked for and not assumed."""
    subjects, relations, objects = (set(table.sample(position)) - {""} for position in (first, middle, last))
    if not (subjects and relations and objects) or relations & (subjects | objects):
        return
    phrases = list(filter(_sounds_like_a_relation, dict.fromkeys(table.sample(middle))))
    are_from_wikidata = all(re.fullmatch(r"Q\d+ P\d+", f"{min(subjects)} {relation}") for relation in relations)
    are_words = all(re.fullmatch("[a-z_]+", relation) for relation in relations)
    are_few = MIN_NODES_PER_RELATION * len(relations) <= min(len(subjects), len(objects))
    are_relations = (
        2 * len(phrases) >= len(relations) or are_from_wikidata or (are_words and are_few and not table.names)
    )
    if are_relations and _may_be_objects(table, first, last):
        header = possible_header(table)
        names = header if header and header[middle] not in phrases else table.labels
        example = phrases[0] if phrases else min(relations)
        raise InputError(
            f"The rows look like triples, in which column {names[middle]!r} names a relation such as {example!r}. To "
            f"link subjects and objects, set `source_column` to {names[first]} and `target_column` to {names[last]}."
        )


def _may_be_objects(table: Table, first: int, last: int) -> bool:
    """False of what follows an edge's ends in an edge list: a weight, a time, or a code for each row."""
    cells = [cell for cell in table.sample(last) if cell]
    if table.is_numeric(last):
        subjects, objects = set(table.sample(first)), set(cells)
        return table.is_numeric(first) and all(map(str.isdecimal, cells)) and len(objects) * 2 >= len(subjects) > 1
    have_digits = all(re.search(r"\d", cell) for cell in cells)
    is_one_for_each_row = len(set(cells)) == len(cells) >= MIN_ROWS_OF_CODES
    return not (have_digits and is_one_for_each_row) and not all(re.match(r"[^\w<]?\d", cell) for cell in cells)


def _sounds_like_a_relation(cell: str) -> bool:
    """True of `likes`, `hasPart`, `WORKS_AT`, `rdf:type` and `->`. Of a URI, the last part counts."""
    phrase = re.split(r"[/#]", cell)[-1]
    if not _PHRASE.fullmatch(phrase):
        return _ARROW_OR_RDF_NAME.fullmatch(cell) is not None
    first, *others = words(phrase)
    return first in _VERBS | _NOUNS or not _PREPOSITIONS.isdisjoint(others[-1:])
