import pytest

from tests.service.conftest import solver_at_hand

__all__ = ["solver_at_hand"]


@pytest.fixture
def report(capsys, request):
    def print_figures(figures):
        with capsys.disabled():
            told = ", ".join(f"{what}: {figure}" for what, figure in figures.items())
            print(f"\n{request.node.name}\n    {told}")

    return print_figures
