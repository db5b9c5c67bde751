from scripts.make_measure_reference import PAGE, page


def test_the_reference_page_is_current():
    assert PAGE.read_text("utf-8") == page(), "run: python -m scripts.make_measure_reference"
