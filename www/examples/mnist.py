# All 60,000 digits: a 10 MB download, then five trainings on 48,000 images each.
data = mnist()
cv = KFold(n_splits=5, shuffle=True, random_state=42)

model = Sequential([
    Dense(128, activation="relu"),
    Dense(64, activation="relu"),
    Dense(10, activation="softmax"),
])
optimizer = Adam(lr=0.001)
epochs = 5
batch_size = 32
