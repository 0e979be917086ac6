# As many folds as rows: 150 trainings, each scored on a single point.
data = blobs(std=1.2)
cv = LeaveOneOut()

model = nn.Sequential(nn.Linear(2, 16), nn.ReLU(), nn.Linear(16, 3))
optimizer = Adam(lr=0.05)
epochs = 40
batch_size = None
seed = 1
