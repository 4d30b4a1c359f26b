"""Fixtures that the tests share."""

from collections.abc import Iterator

import pytest

import lwc_ciphers


@pytest.fixture(params=lwc_ciphers.backends())
def backend(request: pytest.FixtureRequest) -> Iterator[str]:
    """Runs a test on each back end that this processor has."""
    fastest = lwc_ciphers.backend()
    yield lwc_ciphers.backend(request.param)
    lwc_ciphers.backend(fastest)
