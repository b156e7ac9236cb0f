"""Nodes' traits in plain units and plain words, which describe a role and say why two nodes are alike."""
