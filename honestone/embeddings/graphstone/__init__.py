"""GraphSTONE (Long et al., KDD 2020): topics of anonymous walks, and a two-view graph network on top of them."""
