"""A whole game that a person plays in JupyterLab. Python works out every screen, and the browser only draws it."""
