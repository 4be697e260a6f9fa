import numpy as np

from calibration.registration.judge.support import Votes, _by_depth, borne_out, discounted, overruled


def votes(marks):
    """+ confirms, - denies, and . is a blank wall."""
    marks = np.array(list(marks))
    return Votes(marks == "+", marks == "+", marks == "-")


def test_a_blank_wall_is_carried_by_the_keyframes_around_it():
    assert borne_out(np.arange(30) / 3, np.zeros(30, int), votes("+++++" + 20 * "." + "+++++")).all()


def test_a_denial_past_the_last_confirmation_ends_the_trust():
    stands = borne_out(np.arange(12) / 3, np.zeros(12, int), votes("++++++..-..."))
    assert stands.tolist() == 8 * [True] + 4 * [False]


def test_a_short_stretch_that_leaves_unbroken_odometry_is_overruled():
    stretch = np.repeat([0, 1, 2], [20, 6, 20])
    assert np.array_equal(overruled(stretch, np.zeros(46, int), votes(46 * "+")), stretch == 1)


def test_a_stretch_after_a_jump_and_a_long_one_stand_on_their_own():
    after_a_jump, long = np.repeat([0, 1], [20, 6]), np.repeat([0, 1], [90, 50])
    assert not overruled(after_a_jump, after_a_jump, votes(26 * "+")).any()
    assert not overruled(long, np.zeros(140, int), votes(140 * "+")).any()


def test_depth_alone_confirms_nothing_where_much_furniture_is_not_as_scanned():
    def confirmed(seeing_through, stray=0.0):
        return _by_depth(np.full(30, 0.95), stray + 0.03 * (np.arange(30) < seeing_through)).confirmed

    assert confirmed(4).all()
    assert confirmed(4, stray=0.02).all()
    assert not confirmed(15).any()


def test_keyframes_on_moved_furniture_object_only_where_nothing_else_holds_them():
    keys = np.arange(20)
    pulled, watched = (keys % 15) < 5, keys[1:] != 15
    _, confirmed, contradicted = discounted(votes(20 * "+"), pulled, watched)
    assert np.array_equal(confirmed, ~pulled)
    assert np.array_equal(contradicted, keys >= 15)
