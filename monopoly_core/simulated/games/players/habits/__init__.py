"""The compiled player behind `Strategy`. Its *habits* are that strategy's few fixed numbers, such as its reserve."""
