import pytest

import ramverk


@pytest.fixture(scope="session")
def parser():
    return ramverk.load()
