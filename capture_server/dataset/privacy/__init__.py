"""What must not get out, and the one door by which pixels leave.

`door.open_door` gives a result's photos, recordings and scan as objects that hide what they must before they hand
anything over. Two things say what that is: a `Cover` for each picture, and `HiddenPoints` for the scan.
"""
