"""The rules for each application, one module for each body of law. The log and the advice both use them."""
