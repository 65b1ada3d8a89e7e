import dataclasses
import inspect
import pickle

import pytest

from content_audit.core.frozen import frozen
from content_audit.core.result import Doubt, FailedCheck
from content_audit.formats.document import FrontMatter


def test_records_compare_hash_and_print_as_frozen_dataclasses_do():
    failed = FailedCheck("a", "b", "c")
    assert failed == FailedCheck("a", "b", "c") == pickle.loads(pickle.dumps(failed))
    assert failed not in (FailedCheck("a", "b", "d"), Doubt("a", "b", "c"), ("a", "b", "c", None))
    assert len({failed, dataclasses.replace(failed), dataclasses.replace(failed, tipo="x")}) == 2
    assert repr(Doubt("a", "b", "c")) == "Doubt(campo='a', tipo='b', motivo='c', correccion=None)"
    with pytest.raises(dataclasses.FrozenInstanceError):
        failed.campo = "x"


def test_a_field_may_stay_out_of_comparing_and_printing():
    assert FrontMatter(values={"hidden": 1}) == FrontMatter()
    assert "hidden" not in repr(FrontMatter(values={"hidden": 1}))


def made_with(decorator):
    @decorator
    class Record:
        name: str
        size: int = 1
        parts: list = dataclasses.field(default_factory=list)

        def __post_init__(self):
            if self.size < 0:
                raise ValueError

    return Record


def outcome(record, ordered, named):
    try:
        return list(vars(record(*ordered, **named)).items())
    except (TypeError, ValueError) as error:
        return type(error)


@pytest.mark.parametrize("ordered", [(), ("a",), ("a", -1), ("a", 2, [3]), ("a", 2, [3], 4)])
@pytest.mark.parametrize("named", [{}, {"name": "b"}, {"parts": [5], "size": 6}, {"colour": "red"}, {"self": 1}])
def test_a_record_is_built_or_refused_as_a_frozen_dataclass_is(ordered, named):
    ours, theirs = made_with(frozen), made_with(dataclasses.dataclass(frozen=True))
    assert outcome(ours, ordered, named) == outcome(theirs, ordered, named)


def test_a_program_can_inspect_and_extend_a_record():
    ours, theirs = made_with(frozen), made_with(dataclasses.dataclass(frozen=True))
    assert inspect.signature(ours) == inspect.signature(theirs)
    assert ours("a").parts is not ours("a").parts

    @dataclasses.dataclass(frozen=True)
    class Longer(ours):
        more: int = 0

    assert list(inspect.signature(Longer).parameters) == ["name", "size", "parts", "more"]
    assert Longer("a", more=2).more == 2
    with pytest.raises(dataclasses.FrozenInstanceError):
        del ours("a").name
