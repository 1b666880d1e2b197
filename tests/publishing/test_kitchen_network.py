"""The kitchen-table page's network, addresses and files, against Python's on random positions."""

import random
import tomllib
from pathlib import Path
from urllib.parse import urlencode

import pytest

import monopoly_core as mc
from monopoly_core.files.positions import read_position
from monopoly_core.inputs import InputError, as_is
from monopoly_core.model.estate import Estate
from monopoly_core.publishing.book import kitchen
from monopoly_core.publishing.book.kitchen.page import kitchen_files
from monopoly_core.scripts import joined_modules
from monopoly_core.simulated.games.network.loading import EDITIONS
from monopoly_core.simulated.games.network.scenes import Judge

READ = """(addresses) => addresses.map((address) => {
  try {
    const position = positionAt(address);
    return { chances: chancesIn(position), file: positionFile(position), address: addressOf(position) };
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
})"""


@pytest.fixture(scope="module")
def modules(kept_page, tmp_path_factory):
    """The page, with its functions in reach."""
    path = tmp_path_factory.mktemp("kitchen") / "kitchen.html"
    path.write_text(kitchen_files()["kitchen.html"], encoding="utf-8")
    kept_page.goto(path.as_uri())
    kept_page.add_script_tag(content=joined_modules(Path(kitchen.__file__).parent / "js/position-file.js"))
    return kept_page


def random_position(game, rng):
    """A position's tables, and its address as the manual describes it. Some are impossible."""
    estate, count, sold = Estate(game), rng.randint(2, 6), rng.choice([0.3, 0.8, 1, 1])
    owner, built = {}, {}
    for squares in estate.sets.values():
        if estate.deeds[squares[0]].house_cost and rng.random() < 0.4 * sold:
            seat, level = rng.randrange(count), rng.randint(-1, 5)
            owner |= dict.fromkeys(squares, seat)
            built |= {square: min(level + rng.randint(0, 1), 5) for square in squares}
        else:
            owner |= {square: rng.randrange(count) for square in squares if rng.random() < sold}
            built |= {square: -(rng.random() < 0.2) for square in squares if square in owner}
    if owner and rng.random() < 0.3:
        built[rng.choice(list(owner))] = rng.randint(-1, 5)
    places = [rng.choice([each for each in range(43) if each != 30]) for _ in range(count)]
    holders, mover = {deck: rng.randrange(-1, count) for deck in ("chance", "chest")}, rng.randrange(count)
    players = [
        {
            "name": f"Name{seat}",
            "cash": rng.randrange(rng.choice([1, 200, 2000, 20_000])),
            "square": game.places[min(place, 40)],
            "failed_tries": max(place - 40, 0),
            "jail_cards": [deck for deck in holders if holders[deck] == seat],
            "owns": {
                game.labels[each]: "mortgaged" if built[each] < 0 else built[each]
                for each in owner
                if owner[each] == seat
            },
        }
        for seat, place in enumerate(places)
    ]
    fields = {
        "player": [f"{each['cash']}_{place}_{each['name']}" for each, place in zip(players, places, strict=True)],
        "turn": mover + 1,
        "cards": "".join(str(seat + 1) for seat in holders.values()),
        "owners": "".join(str(owner.get(square, -1) + 1) for square in sorted(estate.deeds)),
        "built": "".join("012345m"[built.get(square, 0)] for square in sorted(estate.deeds)),
    }
    return {"players": players, "to_move": f"Name{mover}"}, urlencode(fields, doseq=True)


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_page_accepts_judges_and_saves_a_position_as_python_does(modules, edition):
    game, rng = mc.load(edition), random.Random(edition)
    estate, judge, refused = Estate(game), Judge(game), 0
    cases = [random_position(game, rng) for _ in range(200)]
    addresses = [f"v=1&edition={edition}&{fields}" for _, fields in cases]
    for (tables, _), address, found in zip(cases, addresses, modules.evaluate(READ, addresses), strict=True):
        try:
            position = read_position(estate, tables, as_is)
        except InputError:
            assert found is None, address
            refused += 1
            continue
        assert found["chances"] == pytest.approx(judge.of_position(position), abs=1e-5), address
        assert read_position(estate, tomllib.loads(found["file"]), as_is) == position
        assert found["address"] == address
    assert 20 < refused < 100


def test_an_address_that_is_cut_short_anywhere_is_refused(modules):
    whole = (
        f"v=1&edition=us&player=10_0_A&player=20_0_B&player=30_0_C&turn=1&cards=00&owners={'12' * 14}&built={'0' * 28}"
    )
    *cut, uncut = modules.evaluate(READ, [whole[:length] for length in range(len(whole) + 1)])
    assert uncut
    assert not any(cut)


def test_cash_is_read_as_people_type_it(modules):
    typed = {"1500": 1500, "1,500": 1500, "1.500": 1500, "1 500 €": 1500, "1\u202f500": 1500, "1'500": 1500}
    typed |= {"$200": 200, " £ 200 ": 200, "200.00": 200, "1.500,- €": 1500, "\uff12\uff10": 20, "": 0, "007": 7}
    typed |= dict.fromkeys(["-5", "1.5", "1,50", "12,3456", "0.500", "1.5k", "15oo", "1e3", "100+50", "1000000"])
    read = "(all) => all.map((each) => { try { return readCash(each, 'Cash'); } catch { return null; } })"
    assert dict(zip(typed, modules.evaluate(read, list(typed)), strict=True)) == typed
