"""Higher-order network embeddings (Rossi et al., WSDM 2020), and the role embedding built from their parts."""
