from honestone.readers.report import ReadAs, ReadReport
from tests.support.reading import FILES, load


def test_fields_that_do_not_apply_are_absent_and_nulls_stay():
    report = load(FILES["parquet"], tables={"nodes": "node\na\nb\nc\n"}).report
    read_as = report.model_dump()["read_as"]
    assert read_as.pop("nodes")["compression"] is None
    assert read_as == {"format": "parquet", "source_column": "source", "target_column": "target"}
    assert ReadReport.model_validate(report.model_dump()).model_dump_json() == report.model_dump_json()


def test_the_schema_of_a_reply_describes_the_fields():
    schema = ReadReport.model_json_schema(mode="serialization")
    assert schema["$defs"]["ReadAs"]["properties"].keys() == ReadAs.model_fields.keys()
