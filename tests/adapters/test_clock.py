from pawnstorm.adapters.common.clock import TimeBank, TimeControl


def test_a_period_brings_fresh_time():
    bank, seen = TimeBank(TimeControl(10, 1), period=2), []
    for _ in range(4):
        seen.append((bank.left, bank.moves_to_go))
        assert bank.charge(3)
        bank.credit_move()
    assert seen == [(10, 2), (8, 1), (16, 2), (14, 1)]
    assert not bank.charge(22) and bank.left == 0
