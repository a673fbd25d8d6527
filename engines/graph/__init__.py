"""Decision graphs: small classifiers with shared nodes, counters and cycles, found by evolution."""
