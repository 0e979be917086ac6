# Synthetic patients, five visits each. A group splitter keeps a patient's
# visits on one side. Try KFold(n_splits=5, shuffle=True) to see why.
data = read_csv("patients.csv")
target = "diagnosis"
groups = "patient"
cv = StratifiedGroupKFold(n_splits=10, shuffle=True)

model = nn.Sequential(nn.LazyLinear(32), nn.ReLU(), nn.Linear(32, 1))
optimizer = Adam(lr=0.05)
epochs = 100
batch_size = None
