import re

from support.audits import PATH, auditor, false


def test_annotations_open_with_words_and_json_keeps_the_points_id(site, server):
    site.write(PATH, site.read(PATH).replace("---\n", "---\naudit: {waive: {sin_ideas_repetidas: It is meant.}}\n", 1))
    server.steps = [auditor(sin_relleno=false())]
    messages = [finding["message"] for finding in site.check(PATH).findings()]
    assert sorted(message.partition(": ")[0] for message in messages) == ["sin_ideas_repetidas", "sin_relleno"]
    annotations = re.findall(r"^::\w+ file=(.*?)::(.*)", site.run("check", PATH, "--format", "github").out, re.M)
    (run,) = site.run("check", PATH, "--format", "sarif").json["runs"]
    for said in ([text for _, text in annotations], [result["message"]["text"] for result in run["results"]]):
        assert len(said) == 2 and not any(each.startswith("sin_") for each in said)
        assert any(re.match(r"The point “Is each idea.+” is waived: It is meant", each) for each in said)
    assert any(place.endswith("point-false (sin_relleno)") for place, _ in annotations)
    assert "sin_relleno" in [result["properties"].get("point") for result in run["results"]]
