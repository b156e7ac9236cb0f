"""Robots join only each other. One robot's sessions make one visitor, whose id is the same in every log."""

from dataclasses import replace

import numpy as np

from honestone.data.weblog import Log
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.tasks.stitching.sessions import NOBODY, Sessions, chain_pairs

SAME_PROGRAM_SCORE = 0.5  # the log does not show whether one machine ran it or two


def robot_flags(log: Log) -> Flags:
    return np.zeros(len(log.ids), bool) if log.is_robot is None else log.is_robot


def with_robot_ids(sessions: Sessions, log: Log) -> Sessions:
    """`sessions` are the log's own. A robot that logs in stays with its login."""
    if log.robots is None:
        return sessions
    is_named = (log.robots != 0) & (sessions.people == NOBODY)
    return replace(sessions, visitors=np.where(is_named, log.robots, sessions.visitors))


def robot_pairs(sessions: Sessions, is_anonymous_robot: Flags) -> Ints:
    """Chain the sessions to which `with_robot_ids` gave one id."""
    places = np.flatnonzero(is_anonymous_robot)
    return chain_pairs(places, sessions.visitors[places])


def with_robot_scores(scores: Floats, pairs: Ints, joined: Flags, log: Log) -> Floats:
    """Replace the scores of the pairs that have a robot, of which the model knows nothing."""
    if log.is_robot is None or log.programs is None:
        return scores
    programs = log.programs[pairs]
    same_program = (programs[:, 0] == programs[:, 1]) & (programs[:, 0] != 0)
    return np.where(log.is_robot[pairs].any(axis=1), np.maximum(joined, SAME_PROGRAM_SCORE * same_program), scores)
