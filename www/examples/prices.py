# A synthetic price that drifts. Each fold trains on the past and
# validates on the days that come next, as a forecast must.
data = read_csv("prices.csv")
features = ["day"]
target = "price"
order_by = "date"
cv = TimeSeriesSplit(n_splits=5, test_size=30)

model = nn.Sequential(nn.Linear(1, 16), nn.Tanh(), nn.Linear(16, 1))
optimizer = Adam(lr=0.1)
epochs = 300
batch_size = None
scoring = "mean_absolute_error"
