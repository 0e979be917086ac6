# The first 2,000 handwritten digits, with the model in Keras's spelling.
data = mnist(rows=2000)
cv = KFold(n_splits=5, shuffle=True, random_state=42)

model = Sequential([
    Dense(64, activation="relu"),
    Dense(10, activation="softmax"),
])
optimizer = Adam(lr=0.003)
epochs = 8
batch_size = 32
