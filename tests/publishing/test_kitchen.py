"""The page for the kitchen table, used by touch on a phone."""

import copy
import re

import pytest
from browsing import assert_on_screen, visit
from hosting import hosted

import monopoly_core as mc
from monopoly_core.publishing.book.kitchen.page import kitchen_files

GAME = {
    "to_move": "Bo",
    "players": [
        {"name": "Ann", "cash": 620, "owns": {"St. James Place": 0, "Tennessee Avenue": 0, "Kentucky Avenue": 0}},
        {
            "name": "Bo",
            "cash": 1410,
            "square": "In Jail",
            "owns": {"Oriental Avenue": 3, "Vermont Avenue": 3, "Connecticut Avenue": 4, "Water Works": "mortgaged"},
        },
        {
            "name": "Cy",
            "cash": 880,
            "jail_cards": ["chance"],
            "owns": {"Indiana Avenue": 0, "Illinois Avenue": 0, "New York Avenue": "mortgaged"},
        },
        {"name": "Di", "cash": 0, "owns": {"Short Line": 0, "Boardwalk": 0}},
    ],
}
# The first release wrote this address for GAME. Every later one must read it.
ADDRESS = (
    "#v=1&edition=us&player=620_0_Ann&player=1410_40_Bo&player=880_0_Cy&player=0_0_Di&turn=2&cards=30"
    "&owners=0002220000011313300020000404&built=0003340000000m000000m0000000"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kitchen")
    for name, text in kitchen_files().items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture
def phone(browser):
    with browser.new_context(has_touch=True, is_mobile=True, viewport={"width": 390, "height": 700}) as context:
        page = context.new_page()
        yield page
        assert getattr(page, "problems", []) == []


@pytest.fixture
def game(phone, folder):
    """The page, opened at GAME."""
    visit(phone, folder / "kitchen.html", 390, ADDRESS, 700)
    return phone


def tap(page, name, within="body"):
    page.locator(within).get_by_role("button", name=re.compile(f"^{re.escape(name)}")).tap()


def shown(page):
    return page.locator(".chance").all_inner_texts()


def by_python(position, edition="us"):
    chances = mc.evaluate(mc.load(edition), position, look_ahead=False)
    return ["<1%" if each < 0.005 else ">99%" if each >= 0.995 else f"{each:.0%}" for each in chances]


def saved(page, folder):
    with page.expect_download() as download:
        tap(page, "Save a position file")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def swapped(price):
    """GAME after Ann gives Kentucky Avenue and `price` for New York Avenue, on whose mortgage the interest is 10."""
    after = copy.deepcopy(GAME)
    ann, _, cy, _ = after["players"]
    cy["owns"]["Kentucky Avenue"] = ann["owns"].pop("Kentucky Avenue")
    ann["owns"]["New York Avenue"] = cy["owns"].pop("New York Avenue")
    ann["cash"] -= price + 10
    cy["cash"] += price
    return after


def offer_the_swap(page):
    page.get_by_label("Other side").select_option(label="Cy")
    tap(page, "Kentucky Avenue", "#sides")
    tap(page, "New York Avenue", "#sides")


def test_four_players_are_entered_judged_kept_in_the_address_and_saved(phone, folder, tmp_path, command):
    visit(phone, folder / "kitchen.html", 390, height=700)
    for number, (player, cash) in enumerate(zip(GAME["players"], ["$620", "1,410", "880", ""], strict=True), 1):
        phone.get_by_label(f"Player {number}: name").fill(player["name"])
        phone.get_by_label(f"Player {number}: cash").fill(cash)
        tap(phone, player["name"], "#chances")
        for deed, built in player["owns"].items():
            for _ in range(1 + (built == "mortgaged")):
                tap(phone, deed, "#deeds")
            assert_on_screen(phone.locator("#chances"))
    tap(phone, "3 houses on Oriental Avenue")
    tap(phone, "4 houses on Connecticut Avenue")
    phone.get_by_label("Next to throw").select_option(label="Bo")
    phone.get_by_text("Tokens and jail cards").tap()
    phone.get_by_label("Bo's token").select_option(label="In Jail")
    phone.get_by_label("Jail card: Chance").select_option(label="Cy")
    assert shown(phone) == by_python(GAME)
    assert phone.url.endswith(ADDRESS)

    phone.reload()
    assert shown(phone) == by_python(GAME)
    assert phone.get_by_label("Player 2: cash").input_value() == "1410"
    path = saved(phone, tmp_path)
    assert mc.evaluate(mc.load(), path).equals(mc.evaluate(mc.load(), GAME))
    suggested = path.read_text(encoding="utf-8").partition("\n")[0].partition("monopoly-lab ")[2]
    assert command(*suggested.split(), "--games", 200, "--strategy", "balanced", "--seed", 1).exit_code == 0


def test_a_trade_is_judged_for_everyone_and_can_be_made_and_undone(game):
    offer_the_swap(game)
    game.get_by_label("Cash from Ann").fill("$150")
    assert game.locator("#verdict td:nth-child(2)").all_inner_texts() == by_python(GAME)
    assert game.locator("#verdict td:nth-child(3)").all_inner_texts() == by_python(swapped(150))
    assert game.locator(".after").all_inner_texts() == [f"→ {each}" for each in by_python(swapped(150))]
    assert game.url.endswith(ADDRESS)
    tap(game, "Make this trade")
    assert shown(game) == by_python(swapped(150))
    assert game.get_by_label("Player 1: cash").input_value() == "460"
    tap(game, "Undo")
    assert game.url.endswith(ADDRESS)


def test_the_fairest_price_does_most_for_the_side_that_gains_less(game, us):
    def lesser_gain(price):
        return (mc.evaluate(us, swapped(price), look_ahead=False) - mc.evaluate(us, GAME, look_ahead=False))[
            ["Ann", "Cy"]
        ].min()

    offer_the_swap(game)
    advice = game.locator("#price").inner_text()
    payer, amount = re.search(r"when (\w+) pays ?([\d,]*)\.$", advice).groups()
    gain = lesser_gain(int(amount.replace(",", "") or 0) * (1 if payer == "Ann" else -1))
    assert gain >= max(map(lesser_gain, range(-800, 601, 100))) - 1e-5
    assert advice.startswith("Both gain") == (gain > 0)
    assert "a good trade can show as a loss" in game.locator("#verdict").inner_text()


@pytest.mark.parametrize(("cash", "fault"), [("700", "Ann is 90 short"), ("lots", "type a whole amount")])
def test_a_trade_that_cannot_be_paid_is_neither_judged_nor_made(game, cash, fault):
    offer_the_swap(game)
    game.get_by_label("Cash from Ann").fill(cash)
    assert fault in game.locator("#verdict").inner_text()
    assert game.locator("#verdict table, .after").count() == 0
    tap(game, "Make this trade")
    assert fault in game.locator("#message").inner_text()
    assert game.url.endswith(ADDRESS)


def test_a_tap_that_would_make_the_position_impossible_is_refused(game):
    tap(game, "Vermont Avenue", "#deeds")
    assert "has buildings" in game.locator("#message").inner_text()
    assert game.url.endswith(ADDRESS)
    for deed in ("Atlantic", "Ventnor", "Marvin", "Pacific", "North Carolina", "Pennsylvania Avenue", "Pacific"):
        tap(game, deed, "#deeds")
    tap(game, "1 house on North Carolina Avenue")
    assert "Pacific Avenue is mortgaged" in game.locator("#message").inner_text()
    tap(game, "Undo")
    tap(game, "4 houses on Ventnor Avenue")
    before = game.url
    tap(game, "4 houses on Pacific Avenue")
    assert "not enough houses for that: it is 2 short" in game.locator("#message").inner_text()
    assert game.url == before


@pytest.mark.parametrize(
    ("field", "typed", "fault"),
    [("cash", "6.2", "Ann's cash: type a whole"), ("name", " bo", "Two players are called")],
)
def test_nothing_is_judged_or_saved_while_a_field_is_at_fault(game, field, typed, fault):
    game.get_by_label(f"Player 1: {field}").fill(typed)
    game.get_by_label("Player 4: cash").fill("5")
    assert shown(game) == ["?"] * 4
    assert fault in game.locator("#prompt").inner_text()
    tap(game, "Save a position file")
    assert "Nothing was saved" in game.locator("#message").inner_text()
    tap(game, "Undo")
    assert shown(game) == by_python(GAME)


def test_players_leave_with_their_deeds_and_join_up_to_six(game):
    tap(game, "Remove Ann")
    assert shown(game) == by_python(GAME | {"players": GAME["players"][1:]})
    tap(game, "Remove Bo")
    assert shown(game) == by_python({"players": GAME["players"][2:]})
    assert game.get_by_label("Remove Cy").is_disabled()
    for _ in range(4):
        tap(game, "Add a player")
    assert shown(game) == by_python({"players": [*GAME["players"][2:], *[{"cash": 1500}] * 4]})
    assert not game.get_by_text("Add a player").is_visible()


def test_another_edition_has_its_own_names_and_money(game, tmp_path):
    game.get_by_label("Board", exact=True).select_option(label="German")
    game.get_by_label("Player 4: cash").fill("1.500")
    assert "350\xa0€" in game.get_by_label("Parkstraße: unsold").inner_text()
    path = saved(game, tmp_path)
    assert "cash = 1500" in path.read_text(encoding="utf-8")
    assert shown(game) == by_python(path, "de")


def test_names_stay_text_in_the_page_the_address_and_the_file(game, tmp_path):
    names = ["<img src=x onerror=alert(1)>", '</script>"\\ #&=+_%41', "rent = [1,200]", "Zoë 🎩"]
    for number, name in enumerate(names, 1):
        game.get_by_label(f"Player {number}: name").fill(name)
    game.reload()
    tap(game, "Kentucky Avenue", "#sides")
    assert game.locator(".name").all_inner_texts() == game.locator("tbody th").all_inner_texts() == names
    assert game.locator("img").count() == 0
    assert list(mc.evaluate(mc.load(), saved(game, tmp_path)).index) == names


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        (ADDRESS[:-9], "cut short"),
        (ADDRESS.replace("v=1", "v=2"), "newer version"),
        (ADDRESS.replace("built=000334", "built=000134"), "not evenly built"),
    ],
)
def test_a_damaged_address_is_explained_and_not_lost(phone, folder, address, reason):
    visit(phone, folder / "kitchen.html", 390, address, 700)
    assert reason in phone.locator("#notice").inner_text()
    assert phone.url.endswith(address)
    tap(phone, "Boardwalk", "#deeds")
    phone.go_back()
    assert phone.url.endswith(address)
    assert phone.locator("#deeds").get_by_label("Boardwalk: Player 1").count() == 1


def test_neither_a_new_game_nor_the_link_to_the_limits_loses_the_position(game):
    game.get_by_role("link", name="how far to trust it").tap()
    assert_on_screen(game.get_by_role("heading", name="How far to trust it"), top=120)
    assert game.url.endswith(ADDRESS)
    tap(game, "New game")
    assert shown(game) == by_python({"players": [{"cash": 1500}] * 4})
    game.go_back()
    game.locator("#deeds").get_by_label("Boardwalk: Di").wait_for()
    assert shown(game) == by_python(GAME)


def test_a_keyboard_keeps_its_place_when_the_page_is_drawn_again(game):
    game.get_by_label("Park Place: unsold").focus()
    for key in ("Enter", "Enter", "Tab", "Enter"):
        game.keyboard.press(key)
    for label in ("Park Place: Ann, mortgaged", "Boardwalk: Ann"):
        assert game.locator("#deeds").get_by_label(label).count() == 1


def test_a_hosted_page_opens_again_once_its_server_is_gone(phone, folder):
    with hosted(folder) as site:
        phone.goto(f"{site}/kitchen.html")
        phone.get_by_text("This page will now open here with no connection.").wait_for()
    again = phone.context.new_page()
    phone.close()
    again.context.new_cdp_session(again).send("Network.clearBrowserCache")
    again.goto(f"{site}/kitchen.html{ADDRESS}")
    assert shown(again) == by_python(GAME)


@pytest.mark.parametrize("width", [320, 390])
def test_six_long_names_fit_a_phone_and_every_target_fits_a_thumb(phone, folder, width):
    more = f"&player=999999_0_{'W' * 30}&player=5_42_Marie-Antoinette&turn"
    visit(phone, folder / "kitchen.html", width, ADDRESS.replace("=us", "=fr").replace("&turn", more), 700)
    phone.get_by_text("Tokens and jail cards").tap()
    phone.locator("#sides .deed").first.tap()
    targets = phone.locator(":is(button, input, select, summary):visible")
    boxes = targets.evaluate_all("(all) => all.map((each) => each.getBoundingClientRect().toJSON())")
    assert len(boxes) > 70
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert phone.evaluate("document.documentElement.scrollWidth") <= width
