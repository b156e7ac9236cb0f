"""Run the parts of one job on a Dask cluster. Arrays travel through the attempt's scratch folder, and not by Dask."""
