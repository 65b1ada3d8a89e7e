import pytest
from hypothesis import given
from hypothesis import strategies as st

from content_audit.core.config.root import Config
from content_audit.core.records import RecordError, adapter, build, to_json
from content_audit.repo.paths import glob_matcher

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.sampled_from(["es", "text", "a/**", "", "review"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["login", "paths", "trusted"]), inner),
    max_leaves=4,
)
KEYS = st.sampled_from(["version", "language", "include", "require", "approvers", "seal", "overrides", "typo"])


@given(st.dictionaries(KEYS, VALUES, max_size=2))
def test_the_fast_path_and_pydantic_agree(data):
    try:
        expected = adapter(Config).validate_python([data])[0]
    except ValueError:
        with pytest.raises(RecordError):
            build(Config, data)
    else:
        assert build(Config, data) == expected == build(Config, to_json(expected))


@pytest.mark.parametrize(
    ("glob", "yes", "no"),
    [
        ("content/**", "content/a/b.md", "contents/a.md"),
        ("./content/", "content/a.md", "x/content/a.md"),
        ("*.md", "a.md", "a/b.md"),
        ("**/*.{md,mdx}", "a.mdx", "a.markdown"),
        ("posts/20[0-9][0-9]-*", "posts/2024-a.md", "posts/20xx-a.md"),
        ("app/[slug]", "app/[slug]/a.md", "app/other/a.md"),
        ("a[z-a]", "az", "ab"),
    ],
)
def test_globs(glob, yes, no):
    assert glob_matcher((glob,))(yes)
    assert not glob_matcher((glob,))(no)
