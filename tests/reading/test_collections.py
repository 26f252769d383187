import io
import json
import pickle
import subprocess
import sys
from itertools import count, islice

import pytest

from engine.article import Article, Failure
from engine.reading import AmbiguousColumns, read, read_stream

ONE = "The council approved a new ferry terminal on Tuesday after a long dispute."
TWO = "A whale stranded near the old pier on Monday and swam free at high tide."


def texts(found):
    return [each.text if isinstance(each, Article) else each.message for each in found]


def test_a_row_keeps_its_other_columns_and_references(read_file):
    row = {"id": 0, "text": ONE, "body": TWO, "references": ["Ferry plan passes"], "n": [1, 2]}
    [article] = read_file("a.jsonl", json.dumps(row))
    assert article == Article("0", ONE, "", ("Ferry plan passes",))
    assert article.columns == {"body": TWO, "n": "[1, 2]"}
    assert article.place == "a.jsonl, line 1"


def test_a_bad_line_never_stops_the_rest(read_file):
    bad = [
        '{"id": "x"}',
        '{"text": "cut',
        "[1]",
        '{"text": 5}',
        json.dumps({"text": "a" * 200_001}),
    ]
    *failures, article = read_file("a.jsonl", "\n".join([*bad, "", json.dumps({"text": ONE})]))
    assert (article.id, article.text) == ("a.jsonl#6", ONE)
    assert failures[0].id == "x"
    causes = ["no text", "not valid JSON", "not a JSON object", "no text", "200,000"]
    for line, (failure, cause) in enumerate(zip(failures, causes, strict=True), 1):
        assert failure.message.startswith(f"a.jsonl, line {line}: ")
        assert cause in failure.message


def test_a_bad_row_never_stops_the_rest(read_file):
    rows = f'id,text\n1,"{ONE}\n\n{TWO}"\n2,"never closed\n3,{ONE}\n4,one, two\n5,\n6,"{TWO}"\n'
    assert texts(read_file("a.csv", rows)) == [
        f"{ONE}\n\n{TWO}",
        "a.csv, row 3 (line 5): a quotation mark is not closed, or is not doubled inside a "
        "quoted cell",
        ONE,
        "a.csv, row 5 (line 7): there are 3 cells under 2 headers; is a text unquoted?",
        'a.csv, row 6 (line 8): there is no text under "text"',
        TWO,
    ]


def test_an_endless_line_fails_alone(read_file, monkeypatch):
    for module in ("decoding", "records"):
        monkeypatch.setattr(f"engine.reading.{module}.MAX_LINE", 100_000)
    rows = [json.dumps({"text": text}) for text in (ONE, "a" * 900_000, TWO)]
    first, failure, last = texts(read_file("a.jsonl", "\n".join(rows)))
    assert (first, last) == (ONE, TWO)
    assert "line 2: the line is longer" in failure


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f'id\ttext\n1\t"No," he said.\n2\t{ONE}\n', ['"No," he said.', ONE]),
        (f"text\nHe came, he saw.\n{ONE}\n", ["He came, he saw.", ONE]),
        ('id, text\n1, "He came, he saw."\n', ["He came, he saw."]),
        (f"{ONE}\n{TWO}\n", [ONE, TWO]),
        (f"Article\n\narticle,content\n12,{ONE}\n", [ONE]),
        (f"id,text\n1,{ONE}\nid,text\n2,{TWO}\n", [ONE, TWO]),
        (f"id,description,Full Text\n1,{TWO},{ONE}\n", [ONE]),
    ],
)
def test_tables_as_people_save_them(content, expected, read_file):
    assert texts(read_file("a.csv", content)) == expected


def test_windows_text_far_into_a_streamed_file(read_file):
    rows = "text\n" + f"{ONE}\n" * 2000 + "The café took £5 from each of its guests.\n"
    assert read_file("a.csv", rows.encode("cp1252"))[-1].text.startswith("The café took £5")


@pytest.mark.parametrize(
    ("header", "role", "choice"),
    [
        ("n,body,content", "text", {"text": "Content"}),
        ("n,first,second", "text", {"text": "second"}),
        ("title,headline,text", "title", {"title": ""}),
    ],
)
def test_ambiguous_columns_are_asked_about(header, role, choice, read_file):
    content = f"{header}\n1,{ONE},{TWO}\n"
    with pytest.raises(AmbiguousColumns, match=r"^a\.csv: ") as raised:
        read_file("a.csv", content)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.role, error.headers) == (role, tuple(header.split(",")))
    assert error.option == f"--{role}-column"
    assert texts(read_file("a.csv", content, **choice)) == [TWO]


def test_a_column_that_is_not_there(read_file):
    with pytest.raises(AmbiguousColumns, match='no column is named "key"'):
        read_file("a.csv", f"id,text\n1,{ONE}\n", id="key")


def test_a_folder_is_read_in_order_past_what_fails(tmp_path):
    (tmp_path / "b").mkdir()
    files = {"c.txt": TWO, "b/z.txt": ONE, "a.csv": f"x,y\n{ONE},{TWO}", "b/e.pdf": "?"}
    for name, content in {**files, ".a.txt": ONE, "~$c.docx": "", "photo.jpg": ""}.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    found = list(read(tmp_path))
    assert [each.id for each in found] == ["a.csv", "b/e.pdf", "b/z.txt", "c.txt"]
    assert [type(each) for each in found] == [Failure, Failure, Article, Article]
    assert "--text-column" in found[0].message


def test_nothing_to_read(tmp_path):
    assert "holds no file" in texts(read(tmp_path))[0]
    assert texts(read(tmp_path / "gone.txt"))[0].startswith("gone.txt: the file cannot be opened")


@pytest.mark.parametrize(
    "content", [ONE, json.dumps({"text": ONE}), json.dumps([{"text": ONE}], indent=2)]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_standard_input(content, encoding):
    assert texts(read_stream(io.BytesIO(content.encode(encoding)))) == [ONE]


def test_json_lines_are_streamed():
    class Endless(io.RawIOBase):
        rows = (json.dumps({"id": number, "text": ONE}).encode() + b"\n" for number in count())

        def readable(self):
            return True

        def readinto(self, buffer):
            row = next(self.rows)
            buffer[: len(row)] = row
            return len(row)

    found = islice(read_stream(io.BufferedReader(Endless())), 3)
    assert [article.id for article in found] == ["0", "1", "2"]


def test_importing_the_readers_loads_no_library():
    heavy = {"lxml", "docx", "pypdfium2", "trafilatura", "charset_normalizer", "numpy"}
    code = f"import sys, engine.reading; sys.exit(bool({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
