"""What makes a joke good: features, ratings and tastes."""
