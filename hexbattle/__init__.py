"""A desktop battle map for GURPS. Programs use its commands; the modules inside are private."""

__version__ = "0.1.0"
__all__ = ["__version__"]
