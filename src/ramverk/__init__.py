"""Frame semantics for Swedish."""

# A name is imported when it is first used, so that `import ramverk` costs nothing. To export one, import it
# in __init__.pyi, which type checkers read too.
import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
