"""Say which known person an anonymous session is. A person's logged-in sessions are their profile.

Start at `attribution.py`. Nobody can check an anonymous session, so logged-in sessions stand in for them, with their
logins hidden in each of the ways in `hiding.py`.
"""
