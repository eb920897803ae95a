# Park and Miller's generator. Its products are exact in a double, so unlike rand() it gives the
# same numbers in every awk.
BEGIN { state = 20150216 }

function uniform() {
    state = state * 48271 % 2147483647
    return state / 2147483647
}

function below(count) { return int(uniform() * count) }
