def hint_for(moment):
    return {"text": "x", "lines": []}, None


def review_screen(sitting):
    return {}
