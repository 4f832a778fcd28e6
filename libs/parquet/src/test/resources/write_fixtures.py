"""Writes the files of ParquetTest into the working folder, with pyarrow and pandas."""

import datetime
import decimal
import uuid

import pyarrow as pa
import pyarrow.parquet as pq

ROWS = range(200)

table = pa.table(
    {
        "a": [None if i % 7 == 3 else i / 4 for i in ROWS],
        "k": [None if i % 11 == 5 else ["north", "süd", "east"][i % 3] for i in ROWS],
        "y": [i * i - 50 for i in ROWS],
    }
)
small = {"row_group_size": 64, "data_page_size": 64, "write_batch_size": 16, "write_page_checksum": True}
for codec in ["none", "snappy", "gzip", "zstd", "lz4", "brotli"]:
    pq.write_table(table, f"{codec}.parquet", compression=codec, **small)
encodings = {"a": "BYTE_STREAM_SPLIT", "k": "DELTA_BYTE_ARRAY", "y": "DELTA_BINARY_PACKED"}
pq.write_table(table, "v2.parquet", data_page_version="2.0", use_dictionary=False, column_encoding=encodings, **small)
table.to_pandas().iloc[[5, 1, 8]].to_parquet("indexed.parquet")

moment = datetime.datetime(2024, 3, 15, 12, 30, 1, 500000)
types = pa.table(
    {
        "list": [[1, 2], None],
        "record": [{"p": 1, "q": 2}, None],
        "float": pa.array([-1.5, None], pa.float32()),
        "unsigned": pa.array([4_000_000_000, None], pa.uint32()),
        "huge": pa.array([2**63 + 1, None], pa.uint64()),
        "cents": pa.array([decimal.Decimal("-12.34"), None], pa.decimal128(6, 2)),
        "wide": pa.array([decimal.Decimal("-12345678901234567890.125"), None], pa.decimal128(30, 3)),
        "truth": [True, None],
        "day": [moment.date(), None],
        "millis": pa.array([moment, None], pa.timestamp("ms")),
        "nanos": pa.array([moment, None], pa.timestamp("ns", "UTC")),
        "clock": [moment.time(), None],
    }
)
pq.write_table(types, "types.parquet", store_decimal_as_integer=True, store_schema=False)
pq.write_table(types, "old-types.parquet", use_deprecated_int96_timestamps=True, store_schema=False)

marked = pa.table(
    {
        "key": pa.array([uuid.UUID(int=255).bytes], pa.uuid()),
        "nanos": pa.array([1_500_000_000], pa.duration("ns")),
        "millis": pa.array([1_500], pa.duration("ms")),
        "tokyo": pa.array([moment], pa.timestamp("us", "Asia/Tokyo")),
        "single": pa.array([1.1], pa.float32()),
    }
)
pq.write_table(marked, "marked.parquet")
frame = table.to_pandas().head(12).assign(k=[10, 20, 30] * 4, **{"t [s]": range(0, 36, 3), "run": "b"})
frame.astype({"k": "category"}).set_index(["t [s]", "run"]).to_parquet("framed.parquet")
pq.write_table(table.slice(0, 1).set_column(1, "k", pa.nulls(1)), "nulls.parquet")
