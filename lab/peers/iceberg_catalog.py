"""The catalogs that pyiceberg is pointed at."""

from typing import Any

from pyiceberg.catalog import load_catalog


def catalog_at(uri: str) -> Any:
    """A Hive metastore, or else one server that stands in for both Glue and S3."""
    if uri.startswith("thrift:"):
        return load_catalog("lab", type="hive", uri=uri)
    return load_catalog("lab", **{"type": "glue", "glue.endpoint": uri, "s3.endpoint": uri, "s3.region": "eu-west-1"})
