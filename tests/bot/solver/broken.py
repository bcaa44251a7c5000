"""Ways for the solver's worker to fail, each as a `numpy.py` that is found before the real one."""

CANNOT_LOAD = """
raise RuntimeError("This NumPy needs X86_V2,\\nwhich your machine lacks")
"""
CRASHES = "import os; os._exit(3)"


def break_numpy(folder, monkeypatch, source=CANNOT_LOAD):
    """Workers started from now on fail. Returns the file, whose deletion mends them."""
    import numpy  # noqa: F401, ICN001 - this process must keep the real one

    file = folder / "broken" / "numpy.py"
    file.parent.mkdir()
    file.write_text(source, encoding="utf-8")
    monkeypatch.syspath_prepend(file.parent)
    return file
