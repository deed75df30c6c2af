//! Holds the engines to each other on random terms.
