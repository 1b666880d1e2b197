"""Executing notebooks through papermill, with their parameters checked first."""
