import numpy as np

from calibration.registration.judge.sequence import confirmed
from calibration.registration.judge.track import Contest, beats_rival, overruled

SCORES = {"+": 3.0, "-": -3.0, ".": 0.0, "~": 0.4, "?": -0.5}


def verdicts(marks, tied=True):
    """+ confirms, ~ faintly, ? is unproven, - denies, . is blank, and | a jump. Gives o if it stands, else x."""
    stretch = np.array([i for i, part in enumerate(marks.split("|")) for _ in part])
    scores = np.array([SCORES[mark] for mark in marks.replace("|", "")])
    right = confirmed(scores, scores != 0, tied & (np.diff(stretch) == 0), min_score=0.05)
    return "".join(np.where(right, "o", "x"))


def test_a_blank_wall_is_carried_by_the_keyframes_around_it():
    assert verdicts("+++++" + 20 * "." + "+++++") == 30 * "o"


def test_denials_past_the_last_confirmation_end_the_trust():
    assert verdicts("++++++..------") == 6 * "o" + 8 * "x"


def test_a_denial_between_confirmations_is_borne():
    assert verdicts("++++.-.++++") == 11 * "o"


def test_a_stretch_stands_only_on_its_own_evidence():
    assert verdicts("+++...|......|---+---") == 6 * "o" + 13 * "x"


def test_neighbours_can_cast_doubt_on_a_photo_but_not_carry_one_that_denies_its_pose():
    assert verdicts("---~~---", tied=False) == 8 * "x"
    assert verdicts("+++-.~+++", tied=False) == "oooxxoooo"


def test_an_unproven_photo_goes_with_its_neighbours():
    assert verdicts("+++?+++", tied=False) == 7 * "o"
    assert verdicts("??~????", tied=False) == 7 * "x"


def test_a_short_stretch_that_leaves_unbroken_odometry_is_overruled():
    stretch = np.repeat([0, 1, 2], [20, 6, 20])
    assert np.array_equal(overruled(stretch, np.zeros(46, int), np.ones(46, bool)), stretch == 1)


def test_a_stretch_after_a_jump_and_a_long_one_stand_on_their_own():
    after_a_jump, long = np.repeat([0, 1], [20, 6]), np.repeat([0, 1], [90, 50])
    assert not overruled(after_a_jump, after_a_jump, np.ones(26, bool)).any()
    assert not overruled(long, np.zeros(140, int), np.ones(140, bool)).any()


def test_a_stretch_beats_a_rival_by_most_of_its_views_or_by_details_and_not_by_a_person_in_the_scan():
    alike, blank, blocked = Contest(0.9, 0.88, 2, 2), Contest(0, 0, 0, 0), Contest(0.9, 0.4, 0, 0)
    assert not beats_rival([alike, blocked, alike, blocked, blocked, *[alike] * 11], 0.08)
    assert beats_rival([blank, blocked, blank, blank, blocked], 0.08)
    assert beats_rival([*[alike] * 14, Contest(0.9, 0.85, 300, 0)], 0.08)
    assert not beats_rival([*[alike] * 14, Contest(0.9, 0.85, 300, 0), Contest(0.85, 0.9, 0, 200)], 0.08)
