"""Playing a game of `live.play` as the browser does: by reading screens and sending taps."""


class Hand:
    def __init__(self, live_game):
        self.game, self._dealer = live_game, live_game._dealer

    @property
    def screen(self):
        return self._dealer.screen

    @property
    def cash(self):
        return [int(each["cash"].replace(",", "").strip("$£M ")) for each in self.screen["players"]]

    @property
    def news(self):
        return " ".join(each["text"] for each in self.screen["story"] if each["isNew"])

    def tap(self, do, **details):
        """Returns the alert, which is empty if the tap was obeyed."""
        self._dealer.tap({"screen": self.screen["number"], "do": do, **details})
        return self.screen["alert"]

    def choose(self, label, amount=None):
        return self.tap("choose", choice=self.screen["choices"].index(label), amount=amount)

    def step(self, verb, place):
        deed = next(each for each in self.screen["deeds"] if each["place"] == place)
        return self.tap("step", action=next(s["action"] for s in deed["steps"] if s["verb"] == verb), place=place)

    def offer(self, partner, gives=(), gets=(), pays="", asks="", cards=0):
        sides = {"deeds": gives, "cash": pays, "cards": cards}, {"deeds": gets, "cash": asks, "cards": 0}
        return self.tap("offer", partner=partner, gives=sides[0], gets=sides[1])

    def at_random(self, random):
        """Take any move that the screen offers. Only an offer may be refused."""
        screen, seat = self.screen, self.screen["seat"]
        steps = [(deed["place"], step) for deed in screen["deeds"] for step in deed["steps"] if not step["whyNot"]]
        builds = [each for each in steps if each[1]["verb"] in ("Build", "Hotel")]
        theirs = [deed for deed in screen["deeds"] if deed["isTradable"] and deed["owner"] != seat]
        if steps and (screen["isRaising"] or random.random() < (0.6 if builds else 0.1)):
            place, step = random.choice(builds or steps)
            assert self.tap("step", action=step["action"], place=place) == ""
        elif theirs and random.random() < 0.15:
            deed = random.choice(theirs)
            self.offer(deed["owner"], gets=[deed["place"]], pays=str(random.randrange(600)))
        else:
            amount = screen["bidding"] and random.randint(screen["bidding"][0], screen["bidding"][2])
            assert self.choose(random.choice(screen["choices"]), amount) == ""

    def play(self, random, taps=10_000):
        for _ in range(taps):
            if not self.screen["isOver"]:
                self.at_random(random)
        return self
