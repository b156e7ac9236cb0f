"""Servers, clients, graphs and slow twins that the tests share."""
