BANNED = 'banned = ["synergy"]\ndiscouraged = ["very"]'
START, END = "<!-- audit-allow-start banned-word, discouraged-word: a quotation -->", "<!-- audit-allow-end -->"


def found(result):
    return sorted((finding["line"], finding["rule"]) for finding in result.findings())


def test_a_region_covers_what_lies_between_its_comments(judge):
    result = judge(f"A synergy.\n\n{START}\nOne synergy.\n\nIt is very much a synergy.\n{END}\n\nNo synergy.\n", BANNED)
    assert found(result) == [(1, "banned-word"), (9, "banned-word")]
    assert [each["count"] for each in result.pieces["content/a.md"]["gates"]["text"]["details"]["suppressions"]] == [
        2,
        1,
    ]


def test_an_end_may_close_one_rule(judge):
    text = f"{START}\nA synergy.\n<!-- audit-allow-end banned-word -->\nNo synergy, very odd.\n{END}\n"
    assert found(judge(text, BANNED)) == [(4, "banned-word")]


def test_half_a_region_suppresses_nothing(judge):
    result = judge(f"{END}\n\n<!-- audit-allow-start banned-word: why -->\nA synergy.\n", BANNED)
    assert found(result) == [(1, "invalid-suppression"), (3, "invalid-suppression"), (4, "banned-word")]


def test_a_comment_may_cover_the_whole_file(judge):
    text = "---\ntitle: Synergy\n---\nA very odd synergy.\n\n<!-- audit-allow-file banned-word: its subject -->\n"
    assert found(judge(text, BANNED)) == [(4, "discouraged-word")]
    assert judge(text, f'{BANNED}\nunsuppressible = ["banned-word"]').code == 1


def test_a_comment_covers_the_key_below_it_even_when_that_is_no_prose(judge):
    assert judge("---\n# audit-allow personal-number: ours\ncard: 4539-1488-0343-6467\n---\n").findings() == []
