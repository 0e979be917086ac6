# Both classes are the same noise, so no model can do better than guessing.
data = blobs(per_class=30, centres=[[0.0] * 20, [0.0] * 20])
cv = KFold(n_splits=5)

model = nn.Sequential(nn.Linear(20, 32), nn.Tanh(), nn.Linear(32, 2))
optimizer = SGD(lr=0.3)
epochs = 150
batch_size = None
fresh_model = False  # the mistake: each fold starts from the previous fold's weights
scoring = ["accuracy", "log_loss"]
