import json
import runpy
from pathlib import Path


def test_one_page_is_read_from_json_ld_and_the_other_by_its_fallbacks(capsys):
    example = Path(__file__).parents[2] / "examples/embedded_product.py"
    runpy.run_path(str(example), run_name="__main__")
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == [
        {
            "name": "Iron teapot",
            "price": "32.50",
            "brand": "Hob & Hearth",
            "image": "https://shop.example/tea/images/teapot.jpg",
            "stock": 12,
            "reviews": [{"author": "Ann", "stars": 5}, {"author": "Bo", "stars": 4}],
        },
        {
            "name": "Glazed teacup",
            "price": "7.25",
            "brand": "Clay Works",
            "image": "https://shop.example/tea/images/teacup.jpg",
            "stock": None,
            "reviews": [],
        },
    ]
