"""Copies a database of a Hive metastore into Glue with AWS's own client, column statistics included.

    glue_fill.py copy ENDPOINT PORT DATABASE
    glue_fill.py empty ENDPOINT DATABASE BUCKET
    glue_fill.py user ENDPOINT NAME POLICY

The last prints the keys of a new user who has just that policy.
"""

import json
import sys
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

import boto3
from hive_metastore import ttypes
from hive_metastore.ThriftHiveMetastore import Client
from thrift.protocol.TBinaryProtocol import TBinaryProtocolAccelerated
from thrift.transport.TSocket import TSocket
from thrift.transport.TTransport import TBufferedTransport

Json = dict[str, Any]
EPOCH = datetime.fromtimestamp(0, UTC)
FIGURES = {
    "numNulls": "NumberOfNulls",
    "numDVs": "NumberOfDistinctValues",
    "numTrues": "NumberOfTrues",
    "numFalses": "NumberOfFalses",
    "maxColLen": "MaximumLength",
    "avgColLen": "AverageLength",
    "lowValue": "MinimumValue",
    "highValue": "MaximumValue",
}
# Glue has no statistics for a timestamp.
KINDS = ("boolean", "long", "double", "string", "binary", "decimal", "date")


def given(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def batches(items: list[Any], size: int) -> Iterator[list[Any]]:
    return (items[at : at + size] for at in range(0, len(items), size))


def columns(fields: list[Any]) -> list[Json]:
    return [given(Name=it.name, Type=it.type, Comment=it.comment) for it in fields]


def storage(sd: Any) -> Json:
    return given(
        Columns=columns(sd.cols),
        Location=sd.location,
        InputFormat=sd.inputFormat,
        OutputFormat=sd.outputFormat,
        NumberOfBuckets=sd.numBuckets,
        BucketColumns=sd.bucketCols,
        SortColumns=[{"Column": it.col, "SortOrder": it.order} for it in sd.sortCols or []],
        SerdeInfo=given(SerializationLibrary=sd.serdeInfo.serializationLib, Parameters=sd.serdeInfo.parameters),
    )


def figure(value: Any) -> Any:
    if isinstance(value, ttypes.Decimal):
        return {"UnscaledValue": value.unscaled, "Scale": value.scale}
    return EPOCH + timedelta(days=value.daysSinceEpoch) if isinstance(value, ttypes.Date) else value


def statistics(objects: list[Any]) -> Iterator[list[Json]]:
    def of(it: Any, kind: str, own: Any) -> Json:
        figures = given(**{name: figure(getattr(own, field, None)) for field, name in FIGURES.items()})
        data = {"Type": kind.upper(), f"{kind.title()}ColumnStatisticsData": figures}
        return {"ColumnName": it.colName, "ColumnType": it.colType, "AnalyzedTime": EPOCH, "StatisticsData": data}

    every = [of(it, kind, own) for it in objects for kind in KINDS if (own := getattr(it.statsData, f"{kind}Stats"))]
    return batches(every, 25)


def copy_table(hive: Any, glue: Any, table: Any) -> None:
    database, name, names = table.dbName, table.tableName, [it.name for it in table.sd.cols]
    definition = given(Name=name, Owner=table.owner, TableType=table.tableType, Parameters=table.parameters)
    definition |= given(ViewExpandedText=table.viewExpandedText, PartitionKeys=columns(table.partitionKeys))
    glue.create_table(DatabaseName=database, TableInput=definition | {"StorageDescriptor": storage(table.sd)})
    where, asked = {"DatabaseName": database, "TableName": name}, {"colNames": names, "engine": "hive"}
    if not table.partitionKeys:
        found = hive.get_table_statistics_req(ttypes.TableStatsRequest(database, name, **asked))
        for some in statistics(found.tableStats):
            glue.update_column_statistics_for_table(**where, ColumnStatisticsList=some)
        return
    for batch in batches(hive.get_partition_names(database, name, -1), 40):
        partitions = hive.get_partitions_by_names(database, name, batch)
        inputs = [
            {"Values": it.values, "StorageDescriptor": storage(it.sd), "Parameters": it.parameters} for it in partitions
        ]
        glue.batch_create_partition(**where, PartitionInputList=inputs)
        found = hive.get_partitions_statistics_req(
            ttypes.PartitionsStatsRequest(database, name, partNames=batch, **asked)
        )
        for partition, objects in found.partStats.items():
            for some in statistics(objects):
                values = hive.partition_name_to_vals(partition)
                glue.update_column_statistics_for_partition(**where, PartitionValues=values, ColumnStatisticsList=some)


def copy(endpoint: str, port: str, database: str) -> Json:
    transport = TBufferedTransport(TSocket("127.0.0.1", int(port)))
    transport.open()
    hive, glue = Client(TBinaryProtocolAccelerated(transport)), boto3.client("glue", endpoint_url=endpoint)
    glue.create_database(DatabaseInput={"Name": database})
    capabilities = ttypes.ClientCapabilities([ttypes.ClientCapability.INSERT_ONLY_TABLES])
    for names in batches(hive.get_all_tables(database), 100):
        for table in hive.get_table_objects_by_name_req(ttypes.GetTablesRequest(database, names, capabilities)).tables:
            copy_table(hive, glue, table)
    return {}


def empty(endpoint: str, database: str, bucket: str) -> Json:
    boto3.client("glue", endpoint_url=endpoint).create_database(DatabaseInput={"Name": database})
    s3 = boto3.client("s3", endpoint_url=endpoint)
    s3.create_bucket(Bucket=bucket, CreateBucketConfiguration={"LocationConstraint": s3.meta.region_name})
    return {}


def user(endpoint: str, name: str, policy: str) -> Json:
    iam = boto3.client("iam", endpoint_url=endpoint)
    iam.create_user(UserName=name)
    iam.put_user_policy(UserName=name, PolicyName=name, PolicyDocument=policy)
    key = iam.create_access_key(UserName=name)["AccessKey"]
    return {"AWS_ACCESS_KEY_ID": key["AccessKeyId"], "AWS_SECRET_ACCESS_KEY": key["SecretAccessKey"]}


if __name__ == "__main__":
    commands: dict[str, Any] = {"copy": copy, "empty": empty, "user": user}
    print(json.dumps(commands[sys.argv[1]](*sys.argv[2:])))
