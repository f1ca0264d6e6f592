import pytest

from tests.support.projects import REPOSITORY


@pytest.fixture(scope="session")
def small_site(make_site):
    """A page with one figure, and a page of Python cells."""
    lessons = (REPOSITORY / "tests/runtime/lessons").glob("*.md")
    return make_site({f"content/{path.name}": path.read_bytes() for path in lessons})
