from engine.analysis.model import Event, Parse


def extract_events(parse: Parse) -> tuple[Event, ...]:
    return tuple(
        Event(
            t.head,
            i,
            parse.dependent(t.head, "dobj"),
            (),
            t.sentence,
            False,
            False,
            "",
            "past",
            None,
        )
        for i, t in enumerate(parse.tokens)
        if t.dep in ("nsubj", "nsubjpass")
    )
