import dataclasses
import pickle

import pytest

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
