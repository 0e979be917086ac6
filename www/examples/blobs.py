# Three clouds of points. Raise std to make them overlap.
data = blobs(per_class=50, centres=[(-2.0, 0.0), (2.0, 0.0), (0.0, 2.5)], std=0.6, seed=0)

k = 5
cv = KFold(n_splits=k)

model = nn.Sequential(nn.Linear(2, 16), nn.ReLU(), nn.Linear(16, 3))
optimizer = Adam(lr=0.05)
epochs = 40
batch_size = None  # all rows at once
seed = 1
