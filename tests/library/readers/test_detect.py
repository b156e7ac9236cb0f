from typing import get_args

import pytest

from honestone.readers.detect import FORMATS
from honestone.readers.options import Format
from tests.support.reading import FILES, load


def test_the_option_names_every_format():
    assert sorted(get_args(Format)) == sorted(file_format.name for file_format in FORMATS)


@pytest.mark.parametrize("name", ["json-lines", "parquet", "xlsx", "graphml", "gexf", "gml", "pajek", "node-link"])
def test_content_outweighs_the_extension(name):
    assert load(FILES[name], "graph.adjlist").report.read_as.format == name
