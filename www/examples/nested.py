# Each fold picks its candidate on inner folds of its own training rows,
# so the rows that score the winner were not used to choose it.
data = read_csv("diabetes.csv")
target = "progression"
select = SelectKBest(k=choice(3, 8))

cv = KFold(n_splits=5, shuffle=True, random_state=1)
inner_cv = KFold(n_splits=3)

model = nn.Sequential(nn.LazyLinear(16), nn.Tanh(), nn.LazyLinear(1))
optimizer = Adam(lr=choice(0.003, 0.02, 0.1))
epochs = 30
batch_size = None
scoring = "mean_absolute_error"
