from rules.models import ReadyMadeCharacter


class ReadyMade(ReadyMadeCharacter):
    pass
