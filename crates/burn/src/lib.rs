//! Trains networks with Burn.
