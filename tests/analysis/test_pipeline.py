from engine.analysis import pipeline

KEPT = "Zorvath Quillfeather didn't sell the glimmerworks."
FORGOTTEN = "Zorvath Quillfeather didn't buy the snorklemill."


def test_past_its_limit_the_vocabulary_keeps_no_new_word_and_the_parse_is_the_same(monkeypatch):
    monkeypatch.setattr(pipeline, "KEPT_WORDS", float("inf"))
    before = list(pipeline.tag_and_parse([KEPT]))
    monkeypatch.setattr(pipeline, "KEPT_WORDS", 0)
    list(pipeline.tag_and_parse([FORGOTTEN]))
    assert list(pipeline.tag_and_parse([KEPT])) == before
    assert "glimmerworks" in pipeline.load().vocab
    assert "snorklemill" not in pipeline.load().vocab
